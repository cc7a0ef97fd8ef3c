"""The Approximate page: approximate inference step by step, and against the exact answer."""

from pages._host import page_frame, tabbed_page

page_frame.require_navigation()
tabbed_page.show("approximate")
