"""What the page may ask about one problem. Each module has its operations, and the types of their replies."""
