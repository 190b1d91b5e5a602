"""A page to play and tune on. What is played there becomes an ordinary preset."""
