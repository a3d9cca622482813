"""What a lesson draws with: the Scene, its marks, and the panels that several lessons share."""
