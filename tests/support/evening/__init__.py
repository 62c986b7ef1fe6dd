"""An evening at the web table, played over HTTP or in real browsers.

A new form gets an entry in `actions.ACTIONS`, and a new page one in `tabs.TABS`.
"""
