"""Take words out of what is handed on: quotations of some texts, and what was removed."""
