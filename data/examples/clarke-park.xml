<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="clarke-park">
  <description>Three phase currents to d and q, given the rotor's sine and cosine.</description>
  <input id="a" min="-1" max="1"/>
  <input id="b" min="-1" max="1"/>
  <input id="c" min="-1" max="1"/>
  <input id="sin" min="-1" max="1"/>
  <input id="cos" min="-1" max="1"/>
  <sum id="alpha">
    <term from="a" weight="0.666666666666667"/>
    <term from="b" weight="-0.333333333333333"/>
    <term from="c" weight="-0.333333333333333"/>
  </sum>
  <mul id="alpha_cos" a="cos" b="alpha"/>
  <sum id="beta">
    <term from="b" weight="0.577350269189626"/>
    <term from="c" weight="-0.577350269189626"/>
  </sum>
  <mul id="beta_sin" a="sin" b="beta"/>
  <mul id="beta_cos" a="cos" b="beta"/>
  <mul id="alpha_sin" a="sin" b="alpha"/>
  <sum id="direct">
    <term from="alpha_cos" weight="1"/>
    <term from="beta_sin" weight="1"/>
  </sum>
  <sum id="quadrature">
    <term from="beta_cos" weight="1"/>
    <term from="alpha_sin" weight="-1"/>
  </sum>
  <output id="d" from="direct" tolerance="0.02"/>
  <output id="q" from="quadrature" tolerance="0.02"/>
</netlist>
