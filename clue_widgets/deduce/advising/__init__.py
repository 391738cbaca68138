"""What each suggestion is expected to tell."""
