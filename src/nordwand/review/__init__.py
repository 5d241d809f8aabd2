"""A translation as a reviewer sees and revises it, for the page and for the HTML report."""
