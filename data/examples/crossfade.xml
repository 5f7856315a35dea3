<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="crossfade">
  <description>A linear crossfade from a to b.</description>
  <input id="a" min="-1" max="1"/>
  <input id="b" min="-1" max="1"/>
  <input id="t" min="0" max="1"/>
  <sum id="gap">
    <term from="b" weight="1"/>
    <term from="a" weight="-1"/>
  </sum>
  <mul id="step" a="gap" b="t"/>
  <sum id="mix">
    <term from="a" weight="1"/>
    <term from="step" weight="1"/>
  </sum>
  <output id="y" from="mix" tolerance="0.01"/>
</netlist>
