"""How things look and sound. Drawing changes nothing but the canvas."""
