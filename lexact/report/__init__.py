"""Self-contained HTML pages."""

from lexact.report.pages import comparison_page, solution_page

__all__ = ["comparison_page", "solution_page"]
