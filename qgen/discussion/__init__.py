"""A spoken or typed talk about a book, turn by turn. It loads no model and stores nothing."""
