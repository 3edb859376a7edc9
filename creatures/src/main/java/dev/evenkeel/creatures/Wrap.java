package dev.evenkeel.creatures;

/** A rectangle whose opposite edges meet. As a factor, it brings those who leave by one edge in by the other. */
record Wrap(double left, double top, double width, double height) implements Factor {
    @Override
    public void apply(Motion motion) {
        double x = motion.x() - left;
        double y = motion.y() - top;
        if (x < 0 || x > width || y < 0 || y > height) {
            motion.teleport(left + x - width * Math.floor(x / width), top + y - height * Math.floor(y / height));
        }
    }

    /** The short way between two places that are so far apart along x. */
    double dx(double dx) {
        return dx - width * Math.rint(dx / width);
    }

    double dy(double dy) {
        return dy - height * Math.rint(dy / height);
    }

    /** Where a place seems to be to those across the nearer seam. */
    double imageX(double x) {
        return x - left < width / 2 ? x + width : x - width;
    }

    double imageY(double y) {
        return y - top < height / 2 ? y + height : y - height;
    }

    /** How far a place is from the nearer seam. */
    double gapX(double x) {
        return Math.min(x - left, left + width - x);
    }

    double gapY(double y) {
        return Math.min(y - top, top + height - y);
    }
}
