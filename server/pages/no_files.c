/* For a server that is built without its pages. */
#include "server/pages/pages.h"

const rp_files rp_page_files = {0};
