# shellcheck shell=bash
# Debian's kernel in QEMU, for the scripts that build a guest. Sourcing this fetches the kernel.
PATH=$PATH:/usr/sbin:/sbin

drivers=(evdev uhid uinput hid_generic usbhid xhci_pci brd ext4 e1000)
kernel=${XDG_CACHE_HOME:-$HOME/.cache}/detent/kernel-$(cksum <<<"${drivers[*]}" | cut -d ' ' -f 1)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The package is unpacked, not installed, so the host's boot menu stays as it is.
fetch_kernel() {
  local package version
  # Old kernels leave the archive, so stale lists name one that is gone.
  ((EUID != 0)) || apt-get update -qq || echo "boot: going on with apt's old lists" >&2
  package=$(apt-cache depends linux-image-amd64 | grep -o 'linux-image-[0-9][^ ]*' | head -n 1) || {
    echo "boot: apt knows no linux-image-amd64; this needs Debian on x86-64, after apt-get update" >&2
    exit 1
  }
  version=${package#linux-image-}
  (cd "$work" && apt-get -qq -o APT::Sandbox::User=root download "$package")
  dpkg-deb --extract "$work/$package"_*.deb "$work/package"
  # Since Debian 13 the modules are under /usr, and compressed.
  [[ -d $work/package/lib ]] || ln -s usr/lib "$work/package/lib"
  depmod --basedir "$work/package" "$version"
  mkdir -p "$kernel/modules"
  # Numbered in the order that they must be loaded in.
  local count=100 path
  for path in $(modprobe --dirname "$work/package" --set-version "$version" --show-depends \
    --all "${drivers[@]}" | grep -o '/[^ ]*\.ko[^ ]*' | awk '!listed[$0]++'); do
    xz --decompress --stdout --force "$path" >"$kernel/modules/$count-$(basename "$path" .xz)"
    count=$((count + 1))
  done
  cp "$work/package/boot/vmlinuz-$version" "$kernel/vmlinuz"
}

# The guest has the host's time and two processors and no network, unless a script changes this.
processors=(-smp "${GUEST_CPUS:-2}")
network=()

# run_guest MEGABYTES [KERNEL_ARGUMENT]... boots $work/initramfs, and exits with the status that the
# guest writes to its third serial port. The second carries its output, and the fourth leads to QEMU's
# monitor, through which a test can unplug the USB mouse. The machine is not QEMU's q35, which can sleep
# only once after a boot.
run_guest() {
  timeout --foreground "${GUEST_SECONDS:-1800}" qemu-system-x86_64 -nodefaults -display none -no-reboot \
    -machine pc,i8042=off -accel tcg "${processors[@]}" "${network[@]}" -m "$1" \
    -serial "file:$work/console" -serial stdio -serial "file:$work/status" \
    -chardev "socket,id=monitor,path=$work/monitor,server=on,wait=off" -mon monitor \
    -chardev "socket,id=guest,path=$work/monitor" -serial chardev:guest \
    -device qemu-xhci -device usb-mouse,id=mouse,port=1,serial=M0001 -device usb-kbd \
    -kernel "$kernel/vmlinuz" -initrd "$work/initramfs" \
    -append "console=ttyS0 panic=-1 mitigations=off loglevel=4 ${*:2}" </dev/null |
    sed -u 's/\r//' || true

  status=$(tr -dc 0-9 <"$work/status")
  if [[ -z $status ]]; then
    echo "boot: the guest did not finish. Its console ends:" >&2
    tail -n 20 "$work/console" >&2
  fi
  exit "${status:-1}"
}

[[ -f $kernel/vmlinuz ]] || fetch_kernel
