"""Tables: the declared schemas that stages meet in, and the files that users bring."""
