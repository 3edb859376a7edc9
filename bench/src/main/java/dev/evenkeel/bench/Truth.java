package dev.evenkeel.bench;

/** The state that a script has reached, in plain arrays, to hold replicas against. */
final class Truth {
    final boolean[] alive;
    final int[] x;
    final int[] y;
    final int[] stocks;

    Truth(Script script) {
        alive = new boolean[script.ids()];
        x = new int[script.ids()];
        y = new int[script.ids()];
        stocks = script.stocks();
    }

    void apply(Script.Frame frame) {
        for (int id : frame.despawns()) {
            alive[id] = false;
        }
        place(frame.spawns());
        place(frame.moves());
        int[] transfers = frame.transfers();
        for (int i = 0; i < transfers.length; i += 3) {
            stocks[transfers[i]] -= transfers[i + 2];
            stocks[transfers[i + 1]] += transfers[i + 2];
        }
    }

    private void place(int[] places) {
        for (int i = 0; i < places.length; i += 3) {
            alive[places[i]] = true;
            x[places[i]] = places[i + 1];
            y[places[i]] = places[i + 2];
        }
    }
}
