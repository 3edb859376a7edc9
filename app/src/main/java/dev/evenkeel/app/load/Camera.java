package dev.evenkeel.app.load;

import dev.evenkeel.client.Client;
import java.util.Random;

/** A camera that wanders, at a quarter of its radius a second, where its whole view lies on the map. */
final class Camera {
    private final Random random;
    private final double radius;
    private final double rangeX;
    private final double rangeY;
    private final double centerX;
    private final double centerY;
    private double x;
    private double y;
    private double heading;

    Camera(double width, double height, double radius, Random random) {
        this.random = random;
        this.radius = radius;
        centerX = width / 2;
        centerY = height / 2;
        rangeX = Math.max(0, centerX - radius);
        rangeY = Math.max(0, centerY - radius);
        x = rangeX * random.nextDouble(-1, 1);
        y = rangeY * random.nextDouble(-1, 1);
        heading = random.nextDouble(2 * Math.PI);
    }

    void move(Client client, double seconds) {
        heading += random.nextGaussian() * seconds;
        x += Math.cos(heading) * seconds * radius / 4;
        y += Math.sin(heading) * seconds * radius / 4;
        if (Math.abs(x) > rangeX) {
            x = Math.copySign(rangeX, x);
            heading = Math.PI - heading;
        }
        if (Math.abs(y) > rangeY) {
            y = Math.copySign(rangeY, y);
            heading = -heading;
        }
        client.setCamera(centerX + x, centerY + y, radius);
    }
}
