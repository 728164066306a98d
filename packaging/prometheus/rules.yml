groups:
  - name: detent
    rules:
      # It looks back five days, so that it does not resolve while a desk sleeps. A device that was
      # renamed in that time has two names, of which topk takes one.
      - alert: InputDeviceWorn
        expr: >-
          (last_over_time(detent_part_state{state=~"worn|failing"}[5d]) == 1)
          * on (desk, instance, device) group_left (name)
          topk by (desk, instance, device) (1,
            detent_device_info
            or on (desk, instance, device) last_over_time(detent_device_info[5d]))
        annotations:
          summary: "{{ $labels.name }} at {{ $labels.desk }}: {{ $labels.part }} is {{ $labels.state }}"
      - alert: DetentCannotStore
        expr: detent_storage_failing == 1
        for: 30m
        annotations:
          summary: "Detent at {{ $labels.desk }} cannot write its database"
      # Five days leave room for a long weekend. A desk that stays silent is forgotten after fourteen.
      - alert: DetentDeskSilent
        expr: >-
          max by (desk) (present_over_time(detent_build_info[14d]))
          unless max by (desk) (present_over_time(detent_build_info[5d]))
        annotations:
          summary: "Detent at {{ $labels.desk }} has sent nothing for five days"
