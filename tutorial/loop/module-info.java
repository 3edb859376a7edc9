module loop {
    requires dev.evenkeel.core;
}
