# An activity log: data=log data.path=FILE.
defaults:
  - /log_schema@_here_
