if(NOT ARBITER_NODE_MODULES)
  return()
endif()

# Each file of tests in the browser is one test for CTest.
file(GLOB test_files CONFIGURE_DEPENDS *.test.ts)
file(GLOB all_files CONFIGURE_DEPENDS *.ts)
set(bundles)
foreach(file IN LISTS test_files)
  cmake_path(GET file STEM name)
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/${name}.cjs)
  add_custom_command(OUTPUT ${bundle} DEPENDS ${all_files}
    COMMAND ${ARBITER_NODE_MODULES}/.bin/esbuild ${file} --outfile=${bundle} --log-level=warning
      --bundle --platform=node --external:playwright-core --external:axe-core --sourcemap=inline)
  list(APPEND bundles ${bundle})
  add_test(NAME browser.${name} COMMAND ${NODE} --enable-source-maps ${bundle})
  set_tests_properties(browser.${name} PROPERTIES TIMEOUT 900
    ENVIRONMENT "ARBITER_BUILD=${PROJECT_BINARY_DIR};NODE_PATH=${ARBITER_NODE_MODULES}")
endforeach()
add_custom_target(browser_tests ALL DEPENDS ${bundles})
