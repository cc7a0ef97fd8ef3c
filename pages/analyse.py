"""The Analyse page: the reasons for a posterior, its sensitivity, and the model's checks."""

from pages._host import page_frame, tabbed_page

page_frame.require_navigation()
tabbed_page.show("analyse")
