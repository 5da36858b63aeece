"""What people read: tables, figures and pages, made from the result tables."""
