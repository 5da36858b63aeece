"""The workflow's Python side: settings, the plan of a study, and the stages that its rules call."""
