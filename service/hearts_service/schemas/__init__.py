"""One schema for each request and answer. Answers are built in `present`; these describe them."""
