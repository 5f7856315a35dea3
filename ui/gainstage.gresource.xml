<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gainstage/Gainstage">
    <file>style.css</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file alias="languages/gainstage.lang">gainstage.lang</file>
    <file>widgets/gain-banner.ui</file>
    <file>widgets/gain-budget-panel.ui</file>
    <file>widgets/gain-fewest-bits-panel.ui</file>
    <file>widgets/gain-graph-panel.ui</file>
    <file>widgets/gain-levels-panel.ui</file>
    <file>widgets/gain-find-popover.ui</file>
    <file>widgets/gain-card-editor.ui</file>
    <file>widgets/gain-net-panel.ui</file>
    <file>widgets/gain-nets-panel.ui</file>
    <file>widgets/gain-option-row.ui</file>
    <file>widgets/gain-part-editor.ui</file>
    <file>widgets/gain-pin-control.ui</file>
    <file>widgets/gain-probe-panel.ui</file>
    <file>widgets/gain-problems-panel.ui</file>
    <file>widgets/gain-run-panel.ui</file>
    <file>widgets/gain-samples-panel.ui</file>
    <file>widgets/gain-scope-panel.ui</file>
    <file>widgets/gain-source-panel.ui</file>
    <file>widgets/gain-target-saver.ui</file>
    <file>widgets/gain-sweep-panel.ui</file>
    <file>widgets/gain-sweep-row.ui</file>
    <file>widgets/gain-target-chooser.ui</file>
    <file>widgets/gain-target-panel.ui</file>
    <file>widgets/gain-weight-table.ui</file>
    <file>widgets/gain-welcome-page.ui</file>
    <file>widgets/gain-window.ui</file>
  </gresource>
  <gresource prefix="/org/gainstage/Gainstage">
    <file>examples/clarke-park.xml</file>
    <file>examples/crossfade.xml</file>
    <file>examples/damped-spring.xml</file>
    <file>examples/lorenz.xml</file>
    <file>examples/median3.xml</file>
    <file>examples/pid-limit.xml</file>
    <file>examples/pid-loop.xml</file>
    <file>examples/savgol7.xml</file>
    <file>examples/sine5.xml</file>
    <file>examples/smoothstep.xml</file>
    <file>examples/spike.xml</file>
    <file alias="icons/scalable/apps/org.gainstage.Gainstage.svg">icons/hicolor/scalable/apps/org.gainstage.Gainstage.svg</file>
  </gresource>
</gresources>
