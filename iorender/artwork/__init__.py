"""The user's own artwork: pictures and words, their parts, and the warp that wobbles them."""
