"""Who is who: names, enrolment, groups, and matching one list of students with another."""
