# What `cmake --install` puts in place, and the packages that CPack makes of it.
include(GNUInstallDirs)
set(data "${CMAKE_INSTALL_DATADIR}")
set(doc "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_PACKAGE_CONTACT "The Detent authors <detent@packages.example.org>"
    CACHE STRING "The maintainer that the packages name")

if(DETENT_HOMEPAGE)
  set(CPACK_DEBIAN_PACKAGE_HOMEPAGE "${DETENT_HOMEPAGE}")
  set(CPACK_RPM_PACKAGE_URL "${DETENT_HOMEPAGE}")
  set(homepage_in_metainfo "<url type=\"homepage\">${DETENT_HOMEPAGE}</url>")
  # Software centres fetch the pictures from the web. GitHub and GitLab serve a project's files here.
  if(NOT DEFINED DETENT_DOCS_ADDRESS)
    set(DETENT_DOCS_ADDRESS "${DETENT_HOMEPAGE}/raw/HEAD/docs")
  endif()
  file(READ screenshots.xml screenshots)
  string(CONFIGURE "${screenshots}" screenshots_in_metainfo @ONLY)
  set(homepage_in_manual "Send it to the project, at\n.UR ${DETENT_HOMEPAGE}\n.UE .\n")
endif()
foreach(template detent.1 org.detent.Detent.metainfo.xml arch/PKGBUILD)
  configure_file(${template} ${template} @ONLY)
endforeach()

function(install_compressed path folder)
  cmake_path(GET path FILENAME name)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.gz")
  execute_process(COMMAND gzip -9n INPUT_FILE "${path}" OUTPUT_FILE "${output}" COMMAND_ERROR_IS_FATAL ANY)
  install(FILES "${output}" DESTINATION "${folder}")
endfunction()

install(TARGETS detent)
# udev and systemd look in lib, whatever the system calls its library folder.
install(FILES 70-detent.rules 74-detent-seat.rules DESTINATION lib/udev/rules.d)
install(FILES detent.service DESTINATION lib/systemd/user)
install(FILES org.detent.Detent.desktop DESTINATION "${data}/applications")
install(FILES org.detent.Detent.policy DESTINATION "${data}/polkit-1/actions")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/org.detent.Detent.metainfo.xml" DESTINATION "${data}/metainfo")
install(FILES ../webui/icon.svg DESTINATION "${data}/icons/hicolor/scalable/apps" RENAME org.detent.Detent.svg)
install(FILES completions/detent.bash DESTINATION "${data}/bash-completion/completions" RENAME detent)
# Debian's zsh looks in the first of these folders, and other systems' in the second.
foreach(folder vendor-completions site-functions)
  install(FILES completions/_detent DESTINATION "${data}/zsh/${folder}")
endforeach()
install(FILES completions/detent.fish DESTINATION "${data}/fish/vendor_completions.d")
install_compressed("${CMAKE_CURRENT_BINARY_DIR}/detent.1" "${CMAKE_INSTALL_MANDIR}/man1")

string(TIMESTAMP release_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(debian/changelog.in changelog)
install_compressed("${CMAKE_CURRENT_BINARY_DIR}/changelog" "${doc}")
install_notices("${doc}" copyright)
install(DIRECTORY ../docs/ DESTINATION "${doc}")
install(DIRECTORY prometheus/ DESTINATION "${doc}/examples")

set(CPACK_GENERATOR DEB RPM TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/dist")
set(CPACK_PACKAGE_FILE_NAME "detent-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "health monitoring for mice and keyboards")
set(CPACK_PACKAGE_DESCRIPTION "Detent watches a mouse while you work, and warns you when its scroll wheel or
a switch starts to wear out. It keeps the history in SQLite and shows it on a
localhost dashboard, which also has hands-on tests.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "udev, acl")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils, dbus-user-session, pkexec, rtkit")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gnome-shell-extension-appindicator)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    "${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst" "${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_PACKAGE_LICENSE MIT)
set(CPACK_RPM_PACKAGE_VENDOR "The Detent authors")
set(CPACK_RPM_PACKAGE_GROUP Applications/System)
set(CPACK_RPM_PACKAGE_DESCRIPTION "${CPACK_PACKAGE_DESCRIPTION}")
set(CPACK_RPM_PACKAGE_REQUIRES "/usr/bin/udevadm, /usr/bin/setfacl")
set(CPACK_RPM_PACKAGE_SUGGESTS xdg-utils)
set(CPACK_RPM_PACKAGE_RELOCATABLE OFF)
set(CPACK_RPM_POST_INSTALL_SCRIPT_FILE "${CMAKE_CURRENT_SOURCE_DIR}/rpm/post")
set(CPACK_RPM_PRE_UNINSTALL_SCRIPT_FILE "${CMAKE_CURRENT_SOURCE_DIR}/rpm/preun")
# The package owns none of the folders that it shares with other packages.
set(shared_folders lib/udev lib/udev/rules.d lib/systemd lib/systemd/user share/applications share/metainfo
    share/polkit-1 share/polkit-1/actions
    share/icons share/icons/hicolor share/icons/hicolor/scalable share/icons/hicolor/scalable/apps share/man share/man/man1)
list(TRANSFORM shared_folders PREPEND /usr/ OUTPUT_VARIABLE CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION)
include(CPack)
