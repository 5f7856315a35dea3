<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gainstage/Gainstage/targets">
    <file alias="board12">board12.xml</file>
    <file alias="board8">board8.xml</file>
    <file alias="ideal">ideal.xml</file>
    <file alias="sky130-fpaa">sky130-fpaa.xml</file>
  </gresource>
</gresources>
