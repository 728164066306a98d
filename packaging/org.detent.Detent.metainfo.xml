<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.detent.Detent</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Detent authors</developer_name>
  <name>Detent</name>
  <summary>Warns you when your mouse wears out</summary>
  <description>
    <p>
      Detent watches your mouse while you work, and warns you when its scroll wheel or a switch starts
      to wear out. It keeps the history on your computer, and shows it on a dashboard in your browser.
    </p>
    <p>
      It can hide a worn part's jumps and false clicks, shows how to fix the part, and checks any mouse,
      keyboard or controller in about a minute.
    </p>
  </description>
  @homepage_in_metainfo@
  @screenshots_in_metainfo@
  <launchable type="desktop-id">org.detent.Detent.desktop</launchable>
  <provides>
    <binary>detent</binary>
  </provides>
  <content_rating type="oars-1.1" />
  <releases>
    <release version="0.4.0" date="2026-12-31">
      <description>
        <p>
          Detent finds and hides many more faults, such as a notch that counts twice or a key that sticks.
          It works through remappers, plots a mouse's motion, and has a calmer dashboard.
        </p>
      </description>
    </release>
  </releases>
</component>
