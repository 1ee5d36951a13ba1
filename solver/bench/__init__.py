"""What `patience bench` measures, and how it is shown."""
