"""The Learn page: from a table of data to a network, its test, and its use on new rows."""

from pages._ui import chrome
from pages._ui.learn import page

chrome.require_navigation()
page.show()
