"""What people do with the app. This is the only layer that commits."""
