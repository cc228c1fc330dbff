"""Finding the story and its chapters in a Document, whatever its format."""
