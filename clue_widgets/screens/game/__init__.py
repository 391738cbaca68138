"""A game that is open on this device: whose view is shown, replay, review and the menu."""
