*** Settings ***
Library    Collections

*** Variables ***
${COUNT}    ${0}
${TITLE}    from the file
${HEADING}    ${TITLE}!

*** Keywords ***
Start Again
    Set Global Variable    ${COUNT}    ${0}

Add
    [Arguments]    ${amount}=1
    Set Global Variable    ${COUNT}    ${{$COUNT + int($amount)}}

Count Should Be
    [Arguments]    ${expected}
    Should Be Equal As Integers    ${COUNT}    ${expected}

Echo
    [Arguments]    ${text}    ${ending}=
    RETURN    ${text}${ending}

The user says "${words}"
    RETURN    ${words}
