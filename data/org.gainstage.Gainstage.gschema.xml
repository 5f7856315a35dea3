<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="gainstage">
  <schema id="org.gainstage.Gainstage" path="/org/gainstage/Gainstage/">
    <key name="window-width" type="i">
      <range min="-1" max="32767"/>
      <default>1360</default>
      <summary>The width of a new window</summary>
    </key>
    <key name="window-height" type="i">
      <range min="-1" max="32767"/>
      <default>820</default>
      <summary>The height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="show-target" type="b">
      <default>true</default>
      <summary>Whether a new window shows the target</summary>
    </key>
    <key name="show-details" type="b">
      <default>true</default>
      <summary>Whether a new window shows the budget and the net</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="default"/>
        <choice value="force-light"/>
        <choice value="force-dark"/>
      </choices>
      <default>'default'</default>
      <summary>The light style, the dark one, or the system’s</summary>
    </key>
  </schema>
</schemalist>
