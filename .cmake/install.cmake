# What `cmake --install` and the package hold.

include(CMakePackageConfigHelpers)

set(share ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share})
foreach(program hanji hanji-server)
    # Each program describes itself, so the manual and the completions cannot fall behind.
    add_custom_command(
        OUTPUT ${share}/${program}.1.gz ${share}/${program} ${share}/_${program}
        COMMAND ${program} --generate man | gzip -9n > ${share}/${program}.1.gz
        COMMAND ${program} --generate bash > ${share}/${program}
        COMMAND ${program} --generate zsh > ${share}/_${program}
        DEPENDS ${program}
        COMMENT "Writing the manual page and completions of ${program}")
    install(TARGETS ${program})
    install(FILES ${share}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${share}/${program} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${share}/_${program} DESTINATION ${HANJI_ZSH_DIR})
endforeach()

add_custom_target(hanji_products ALL DEPENDS hanji_client ${share}/hanji.1.gz ${share}/hanji-server.1.gz)

install(DIRECTORY proto DESTINATION ${CMAKE_INSTALL_DATADIR}/hanji FILES_MATCHING PATTERN *.proto)
install(FILES server/hanji-server.service client/hanji-gateway.service DESTINATION lib/systemd/system)
install(FILES README.md TYPE DOC)
if(ANSILOVE_LICENCE)
    install(FILES ${ANSILOVE_LICENCE} TYPE DOC RENAME copyright-of-fonts)
endif()
install(DIRECTORY docs TYPE DOC PATTERN __pycache__ EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hanji)
install(TARGETS hanji_client EXPORT hanji INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY client/library/hanji TYPE INCLUDE)
install(EXPORT hanji NAMESPACE hanji:: FILE hanji-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${share}/hanji-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${share}/hanji-config-version.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Hanji project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION editors)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Several people draw diagrams and ANSI art on one canvas at once. Every room is
its own recording, so it can be replayed, blamed and restored. This package has
the editor, the server, the gateway for ssh and browsers, and the library for bots.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/*)
# dpkg-shlibdeps adds the libraries. Images need the font, and lettering FIGlet's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, init-system-helpers")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS figlet)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, fonts-noto-core, postgresql")
include(CPack)
