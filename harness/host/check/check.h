/* `lanecheck check`: variants against the reference, and the reference against golden files. */
#ifndef HOST_CHECK_H
#define HOST_CHECK_H

#include "../session/session.h"
#include "../result/verdict.h"

verdict_list check_session(const struct session *session);

#endif
