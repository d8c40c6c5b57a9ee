"""Words along the walks of lettered graphs."""
