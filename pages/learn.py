"""The Learn page: from a table of data to a network, its test, and its use on new rows."""

from pages._host import page_frame
from pages._host.learn import page

page_frame.require_navigation()
page.show()
