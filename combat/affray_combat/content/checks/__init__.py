"""The checks that span more than one field. `references.check_references` runs them all."""
