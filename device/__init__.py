"""What runs on the Pi: cameras, the watcher, the journal, the page and the commands."""
