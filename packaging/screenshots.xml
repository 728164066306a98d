<screenshots>
    <screenshot type="default">
      <caption>The overview says how each device is doing</caption>
      <image>@DETENT_DOCS_ADDRESS@/dashboard.png</image>
    </screenshot>
    <screenshot>
      <caption>A device's page shows the wear over time</caption>
      <image>@DETENT_DOCS_ADDRESS@/pictures/device.png</image>
    </screenshot>
    <screenshot>
      <caption>Repair hides a worn part's faults</caption>
      <image>@DETENT_DOCS_ADDRESS@/pictures/repair.png</image>
    </screenshot>
  </screenshots>
