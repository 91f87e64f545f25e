# Raw RSSI: data=rssi data.readings=FILE data.radio_map=FILE data.site=FILE. Without paths, a simulated care home.
defaults:
  - /rssi_schema@_here_
