"""One module a stage. Each public function is a rule's job, and takes a `Job`."""
