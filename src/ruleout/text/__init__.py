"""The report labeller.

A report is cut into sections and sentences (`sections`, `language`). Each distinct sentence is read once
(`reader`): its words become tags (`phrases`, `tags`), the tags fall into segments (`segments`), terms find
their organ (`sites`) and cues their terms (`scope`). `labels` merges the mentions of a report, and `labeller`
is the way in. Whatever belongs to one language is data, under `languages/`.
"""
