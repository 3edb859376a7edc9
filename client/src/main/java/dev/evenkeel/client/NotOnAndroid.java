package dev.evenkeel.client;

/** Marks a class that Android never loads, so that the check against Android's API passes it over. */
@interface NotOnAndroid {}
