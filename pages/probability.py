"""The Probability page: joint tables, the chain rule, and conditional independence."""

from pages._host import page_frame, tabbed_page

page_frame.require_navigation()
tabbed_page.show("probability")
