<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zidara-campaign">
    <comment>Zidara VTT campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="zidara-vtt"/>
    <glob pattern="*.zidara"/>
  </mime-type>
</mime-info>
