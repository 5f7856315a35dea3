<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="sine5">
  <description>sin(pi x / 2) by its Taylor series to the fifth power, in Horner form.</description>
  <input id="x" min="-1" max="1"/>
  <mul id="square" a="x" b="x"/>
  <const id="c3" value="0.6459641"/>
  <sum id="inner">
    <term from="c3" weight="-1"/>
    <term from="square" weight="0.0796926"/>
  </sum>
  <mul id="curve" a="square" b="inner"/>
  <const id="c1" value="1.5707963"/>
  <sum id="outer">
    <term from="c1" weight="1"/>
    <term from="curve" weight="1"/>
  </sum>
  <mul id="sine" a="outer" b="x"/>
  <output id="y" from="sine"/>
</netlist>
