package tag;

import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.world.World;

/** One room's dyn4j world, seen from above: no gravity and no friction. */
final class Physics {
    private final World<Body> space = new World<>();

    Physics(int tickRate) {
        space.setGravity(World.ZERO_GRAVITY);
        space.getSettings().setStepFrequency(1.0 / tickRate);
        // Both carry state from one step to the next, which a save would not hold.
        space.getSettings().setWarmStartingEnabled(false);
        space.getSettings().setAtRestDetectionEnabled(false);
    }

    Body addDisc(double x, double y, double radius) {
        return add(Geometry.createCircle(radius), MassType.FIXED_ANGULAR_VELOCITY, x, y);
    }

    void addBox(double x, double y, double width, double height) {
        add(Geometry.createRectangle(width, height), MassType.INFINITE, x, y);
    }

    void remove(Body body) {
        space.removeBody(body);
    }

    void step() {
        space.step(1);
    }

    private Body add(Convex shape, MassType mass, double x, double y) {
        Body body = new Body();
        body.addFixture(shape).setFriction(0);
        body.setMass(mass);
        body.translate(x, y);
        space.addBody(body);
        return body;
    }
}
