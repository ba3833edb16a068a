"""What is announced, to whom, in which words, and when it is tried again."""
