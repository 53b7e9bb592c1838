/* Stands in for a generated header. fc_config.h has already included release.h, which holds its values. */
