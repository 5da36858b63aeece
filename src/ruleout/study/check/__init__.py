"""What a study would find, train and need, told before it starts."""
