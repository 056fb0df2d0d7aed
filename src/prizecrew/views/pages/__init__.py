"""What the browser's pages show, as plain data. No seed is any part of it."""
