<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="smoothstep">
  <description>The cubic 3x^2 - 2x^3.</description>
  <input id="x" min="0" max="1"/>
  <mul id="square" a="x" b="x"/>
  <const id="offset" value="1.5"/>
  <sum id="rest">
    <term from="offset" weight="1"/>
    <term from="x" weight="-1"/>
  </sum>
  <gain id="slope" from="rest" weight="2"/>
  <mul id="cubic" a="slope" b="square"/>
  <output id="y" from="cubic" tolerance="0.005"/>
</netlist>
